
// Shows a tour's widgets and figures as they were left. It follows screen.js in one module.
for (const place of document.querySelectorAll(".tour-screen")) {
  const drawing = JSON.parse(place.textContent);
  drawing.html = drawing.html.replaceAll(" data-focus", ""); // or the page would open scrolled to it
  showScreen({ get: (name) => drawing[name] ?? "", on() {}, send() {} }, place);
}
