// Hands the browser a file that the server has only just made.
export default function ({ data }) {
  if (window.savedFile === data.once) return;
  window.savedFile = data.once;
  const href = URL.createObjectURL(new Blob([data.text], { type: data.type }));
  Object.assign(document.createElement("a"), { href, download: data.name }).click();
}
