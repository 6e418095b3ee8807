// Lets a reader answer a chapter's exercises in the page.

import { addEditor } from "./code-exercise.js";
import { addAnswerInput } from "./pencil-exercise.js";

const queryExercises = (kind) =>
  document.querySelectorAll(`.exercise[data-kind="${kind}"]`);

queryExercises("pencil").forEach(addAnswerInput);

const observer = new IntersectionObserver(
  (entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    queryExercises("code").forEach(addEditor);
  },
  { rootMargin: "1500px" },
);
for (const exercise of queryExercises("code")) observer.observe(exercise);
