// What is in front in the local page, and what of it does not fit. Evaluated by phone.py.
async (version) => {
  const $ = (id) => document.getElementById(id);
  const { body } = document;
  while (body.ariaBusy === "true" || !(Number(body.dataset.version) >= version)) {
    await new Promise((resume) => setTimeout(resume, 4));
  }
  const article = $("sheet").hidden ? $("stage") : $("page");
  const image = article.querySelector("img");
  if (image) {
    while (!image.complete) await new Promise((resume) => setTimeout(resume, 4));
    await new Promise((resume) => setTimeout(resume));
  }
  const faults = [];
  const shown = image && Math.min(image.width, (image.height * image.naturalWidth) / image.naturalHeight);
  if (image && !(shown >= 329)) faults.push(`the picture is shown ${Math.round(shown)} px wide`);
  const scrolls = [article, ...article.children, document.documentElement];
  const hidden = Math.max(...scrolls.map((node) => node.scrollHeight - node.clientHeight));
  if (hidden > 1) faults.push(`${hidden} px are out of sight`);
  const buttons = [...article.querySelectorAll("button")];
  const toast = $("toast").hidden || $("toast").style.visibility ? null : $("toast").getBoundingClientRect();
  const covered = (node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return toast && toast.top < bottom - 1 && toast.bottom > top + 1;
  };
  if (buttons.some(covered)) faults.push("the toast covers a button");
  if (image && covered(image)) faults.push("the toast covers the picture");
  for (const button of buttons) {
    const { height, bottom, right } = button.getBoundingClientRect();
    const cut = button.scrollWidth > button.clientWidth || button.scrollHeight > button.clientHeight;
    if (cut) faults.push(`the label "${button.textContent}" is cut off`);
    if (height < 44 || bottom > innerHeight || right > innerWidth) faults.push("a button is small or out of sight");
  }
  return {
    place: $("question").open ? "question" : !$("sheet").hidden ? "page" : $("board").hidden ? "board" : "panel",
    caption: [...article.querySelectorAll(".caption > *")].map((part) => part.textContent).join("\n"),
    toast: $("toast").hidden ? "" : $("toast").textContent,
    tone: $("toast").hidden ? "" : $("toast").className,
    keys: buttons.map((button) => ({
      label: button.textContent, action: button.dataset.action, style: button.className || "plain",
      disabled: button.disabled,
    })),
    faults: [...new Set(faults)],
  };
}
