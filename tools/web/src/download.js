// Make the theme's link download the notebook, instead of opening it as raw JSON.

import { IS_FILE_PROTOCOL, SERVER_REQUIRED_MESSAGE } from "./page.js";

for (const link of document.querySelectorAll("a.btn-download-source-button")) {
  link.download = "";
  link.removeAttribute("target");
  link.onclick = () => {
    if (IS_FILE_PROTOCOL)
      alert(`Downloading ${SERVER_REQUIRED_MESSAGE} The notebook is also in book/.`);
    return !IS_FILE_PROTOCOL;
  };
}
