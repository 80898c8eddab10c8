// The login form, shown whenever the server asks for a login.

import { connection, execute, useLogin } from "./api.js";
import { byId } from "./dom.js";

const dialog = byId("login");
const form = dialog.querySelector("form");
const probe = () => execute("SELECT key FROM system.local");

/** Done at once if the server needs no login. */
export async function logIn() {
  // Any other failure is reported by the page that meets it next.
  await probe().catch(() => {});
  if (dialog.open) {
    await new Promise((done) => dialog.addEventListener("close", done, { once: true }));
  }
}

connection.addEventListener("refused", () => dialog.open || dialog.showModal());
dialog.addEventListener("cancel", (event) => event.preventDefault());
byId("log-out").addEventListener("click", () => {
  sessionStorage.clear();
  location.reload();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { role, password } = form.elements;
  const error = form.querySelector(".error");
  useLogin(role.value, password.value);
  password.value = "";
  try {
    await probe();
    error.textContent = "";
    Object.assign(byId("log-out"), { textContent: `Log out ${role.value}`, hidden: false });
    dialog.close();
  } catch (failure) {
    error.textContent = failure.message;
    password.focus();
  }
});
