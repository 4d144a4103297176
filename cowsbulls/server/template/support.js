// Tells a browser that is too old so, where page.js would reload in vain or not even be parsed.
// It must run in any browser, so it keeps to the JavaScript of 2009.
(function () {
  var styles = ["(container-type: inline-size)", "selector(:has(a))"];
  var styled = window.CSS && CSS.supports && CSS.supports(styles.join(" and "));
  if (styled && window.AbortSignal && AbortSignal.timeout) return;

  var notice = document.getElementById("cb-notice");
  document.getElementById("cb-notice-title").textContent = "This browser is too old";
  document.getElementById("cb-notice-text").textContent =
    "The game needs Safari 16 (on an iPad or iPhone, iOS 16), Chrome 105, Edge 105 or " +
    "Firefox 121, or a later one. Update this browser, or try another.";
  notice.setAttribute("role", "alertdialog");
  notice.setAttribute("data-state", "old");
  notice.removeAttribute("hidden");
  notice.querySelector("button").style.display = "none";
  document.getElementById("cb-loading").style.display = "none";
})();
