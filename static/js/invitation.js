const link = document.getElementById("invitation");
const button = document.getElementById("copy");

button.addEventListener("click", async () => {
  link.select();
  // Browsers offer the clipboard only to pages served over HTTPS or from this machine.
  if (navigator.clipboard) await navigator.clipboard.writeText(link.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
});
