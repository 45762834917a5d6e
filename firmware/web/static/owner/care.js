// Changing the password.
import { post } from "../api.js";
import { byId } from "../dom.js";
import { onSubmit } from "./forms.js";

const form = byId("password");
if (form) {
  const fields = form.querySelectorAll("[type=password]");
  const showOrHide = () => {
    for (const field of fields) field.type = byId("show").checked ? "text" : "password";
  };
  byId("show").addEventListener("change", showOrHide);
  onSubmit(form, async () => {
    await post("/api/password", Object.fromEntries(new FormData(form)));
    form.reset();
    showOrHide();
    return "The password is changed. You are still signed in here, and nowhere else.";
  });
}
