// ipywidgets does not tie a slider's handle to its label, so a screen reader has no name for it.
if (!window.twentyoneNamesSliders) {
  window.twentyoneNamesSliders = true;
  const name = () => {
    for (const handle of document.querySelectorAll(".t-panel .noUi-handle:not([aria-label])")) {
      const label = handle.closest(".widget-slider")?.querySelector(".widget-label")?.textContent;
      if (label) handle.setAttribute("aria-label", label);
    }
  };
  name();
  // A slider may be drawn at any later time.
  new MutationObserver(name).observe(document.body, { childList: true, subtree: true });
}
