// Waits until the touch table shows this twin and has nothing under way, then says what is on it.
// With a number of taps, it only waits. Evaluated by touch.py.
async ({ twin, since, taps }) => {
  const $ = (id) => document.getElementById(id);
  // A game's button names the decision that it was drawn for.
  const stale = ({ dataset }) => Number((dataset.action ?? dataset.spot).split(":")[3]) < since;
  const ready = () =>
    document.body.dataset.busy === "false" && !$("trouble").textContent && $("twin").textContent.includes(twin) &&
    (!since || $("table").matches(".yours")) && ![...document.querySelectorAll('[data-action^="1:act"], [data-spot^="1:act"]')].some(stale);
  // The click comes a moment after the finger has left.
  while (window.taps < taps) await new Promise((resume) => setTimeout(resume, 2));
  while (!ready()) {
    await new Promise((changed) => {
      const observer = new MutationObserver(() => changed(observer.disconnect()));
      observer.observe(document.body, { subtree: true, attributes: true, childList: true });
    });
  }
  if (taps !== undefined) return;
  const place = $("question").open ? "question" : $("sheet").hidden ? "table" : "sheet";
  const box = (node) => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    return [left, top, right, bottom];
  };
  const faults = [];
  const root = document.documentElement;
  if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) faults.push("the page scrolls");
  const frame = box($("frame"));
  if (frame[2] && frame[2] - frame[0] < 329) faults.push(`the picture is shown ${Math.round(frame[2] - frame[0])} px wide`);
  const [own, event] = $("lines").children;
  if (box(own)[3] > box($("words"))[3] + 1) faults.push("the status is cut off");
  if (frame[2] && event && box(event)[0] > box(own)[0]) faults.push("the last event is out of sight");
  const buttons = [...$(place).querySelectorAll("button")].filter((button) => button.offsetWidth);
  for (const button of buttons.filter((each) => !each.dataset.spot)) {
    const [left, top, right, bottom] = box(button);
    const cut = button.scrollWidth > button.clientWidth || button.scrollHeight > button.clientHeight;
    if (cut) faults.push(`the label "${button.textContent}" is cut off`);
    const small = Math.min(right - left, bottom - top) < 43.5;
    if (small || bottom > innerHeight || right > innerWidth + 0.5) {
      faults.push(`the button "${button.textContent}" is small or out of sight`);
    }
  }
  return {
    place,
    frame,
    status: $("status").textContent,
    toast: $("toast").hidden ? "" : $("toast").textContent,
    tone: $("toast").hidden ? "" : $("toast").className,
    targets: buttons.filter((button) => button.ariaDisabled !== "true").map((button) => ({
      id: button.id || button.parentElement.id,
      label: button.ariaLabel ?? button.textContent,
      action: button.dataset.action ?? button.dataset.spot ?? "",
      box: box(button),
    })),
    faults,
  };
}
