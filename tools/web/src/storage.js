// Store answers in localStorage. Readers' browsers hold these keys: never change them.

const KEY_PREFIX = "rocauc:answer:";

export function loadAnswer(key) {
  try {
    return localStorage.getItem(KEY_PREFIX + key);
  } catch {
    return null;
  }
}

// Return a warning if storage is unavailable, as in some private windows, or else "".
export function saveAnswer(key, answer) {
  try {
    localStorage.setItem(KEY_PREFIX + key, answer);
    return "";
  } catch {
    return "This browser is not saving your answers.";
  }
}
