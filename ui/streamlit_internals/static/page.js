// What our pages ask of Streamlit's DOM. ../elements.py calls these, and so may a script outside this folder.
window.gsPage = (() => {
  // The element that scrolls in the place of the document.
  const scroller = () => document.querySelector("[data-testid=stMain]");

  // Gives words to the style sheets, which cover English that Streamlit has no setting for.
  const setWords = (words) => {
    for (const [name, text] of Object.entries(words))
      document.documentElement.style.setProperty(`--gs-${name}`, JSON.stringify(text));
  };

  // Streamlit's dialogs tell in English of a lost connection or an unknown address, and cover the advice.
  const closeDialog = () => document.querySelector(".stDialog [role=dialog] > button")?.click();
  const dialogs = new MutationObserver(closeDialog);

  const translate = (language, skip, noMatch) => {
    document.documentElement.lang = language;
    document.querySelector("[data-testid=stSkipToContent]")?.replaceChildren(skip);
    setWords({"no-match": noMatch});
    dialogs.observe(document.body, {childList: true});
    closeDialog();
  };

  // A screen reader takes no name from a style sheet, nor from a box whose role is "presentation".
  let uploaders = null;
  const translateUploader = (choose, failed) => {
    setWords({"upload-choose": choose, "upload-failed": failed});
    const name = () => {
      const box = document.querySelector("[data-testid=stFileUploaderDropzone]");
      box?.setAttribute("role", "group");
      box?.querySelector(":scope > span button")?.setAttribute("aria-label", choose);
    };
    uploaders?.disconnect();
    uploaders = new MutationObserver(name);
    uploaders.observe(document.body, {childList: true, subtree: true});
    name();
  };

  const scrollTo = (key) => setTimeout(() => {
    const target = document.querySelector(`.st-key-${key}`);
    const top = target ? target.getBoundingClientRect().top : 0;
    if (top < 0 || top > innerHeight * 0.4) target.scrollIntoView({block: "start"});
  }, 60);

  // A map that is still loading reads `mapFocus` later.
  const focusMap = (tiers, member) => {
    window.mapFocus = {tiers, member};
    document.querySelectorAll("iframe").forEach((frame) => frame.contentWindow.focusMap?.(mapFocus));
  };

  return {scroller, translate, translateUploader, scrollTo, focusMap};
})();
