// A button that copies the text above it. Where the browser gives no clipboard, as over plain HTTP, it selects it.
export default function ({ parentElement }) {
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, { className: "ct-copy", textContent: "Copy" });
  button.onclick = async () => {
    const code = button.closest('[class*="st-key-copyable-"]').querySelector("code");
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected: now copy it";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
}
