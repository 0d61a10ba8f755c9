// Single-key shortcuts, the Copy button and folding. Every page also works without them.

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  // A key that is held down must not judge row after row.
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  if (target.matches("input")) target.select();
  else target.click();
});

if (matchMedia("(max-width: 44rem)").matches) {
  for (const details of document.querySelectorAll("[data-fold]")) details.open = false;
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const source = document.getElementById(button.dataset.copy);
    getSelection().selectAllChildren(source);
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: press Ctrl+C";
    }
  });
}
