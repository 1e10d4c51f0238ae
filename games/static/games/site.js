// Tells the server that whoever sits down with this form will add a value to the shuffles.
addEventListener("formdata", ({ target, formData }) => {
  if (target.matches("[data-seats]")) formData.set("will_add_value", "on");
}, { capture: true });
