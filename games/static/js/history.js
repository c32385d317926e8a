// The slider over past turns.

const slider = document.querySelector(".turn-slider input");
slider?.addEventListener("input", () => (slider.form.querySelector("output").value = `${slider.value} of ${slider.max}`));
slider?.addEventListener("change", () => slider.form.submit());
