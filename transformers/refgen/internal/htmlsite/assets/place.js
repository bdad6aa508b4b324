// Keeps the reader's place over Back and a reload. A browser only restores a distance from the top, which is wrong once
// the lists that were open are folded again, or the page has been written anew. So a place is an element and the open lists.

(() => {
  const key = () => "refgen-place " + location.pathname + location.hash;
  // The place that this page was given, and where that left it. A typo can take entries away for a while, so
  // what could not be restored is handed on, unless the reader has moved.
  let given = { open: [] };
  let restoredY = null;

  // Names each list by the nearest element with an id that it is in or follows, and its number there.
  function listsByName() {
    const lists = new Map();
    let id = "";
    let number = 0;
    for (const found of document.querySelectorAll("main :is(article, h2)[id], main details")) {
      if (found.localName === "details") {
        lists.set(`${id} ${number++}`, found);
      } else {
        id = found.id;
        number = 0;
      }
    }
    return lists;
  }

  // Returns the first few elements from the top of the window on, since an edit may remove some of them.
  function landmarks() {
    const found = [];
    if (scrollY === 0) return found;
    for (const candidate of document.querySelectorAll("main [id]")) {
      const { top, height } = candidate.getBoundingClientRect();
      if (top >= 0 && height > 0) found.push({ id: candidate.id, top });
      if (found.length === 3) break;
    }
    return found;
  }

  function save() {
    const lists = listsByName();
    const open = [...lists.keys()].filter((name) => lists.get(name).open).concat(given.open.filter((name) => !lists.has(name)));
    const place = scrollY === restoredY ? { ...given, open } : { open, landmarks: landmarks(), scrollY };
    refgen.withStorage(() => sessionStorage.setItem(key(), JSON.stringify(place)));
  }

  function restore() {
    const arrival = performance.getEntriesByType("navigation")[0]?.type;
    if (arrival !== "reload" && arrival !== "back_forward") return;
    const place = refgen.withStorage(() => JSON.parse(sessionStorage.getItem(key())));
    if (!place) return;
    given = place;
    for (const [name, list] of listsByName()) list.open = place.open.includes(name);
    const landmark = place.landmarks.find(({ id }) => document.getElementById(id));
    const scroll = () => {
      if (landmark) scrollBy(0, document.getElementById(landmark.id).getBoundingClientRect().top - landmark.top);
      else scrollTo(0, place.scrollY);
      restoredY = scrollY;
    };
    scroll();
    requestAnimationFrame(scroll); // after the browser's own attempt
  }

  addEventListener("pagehide", save);
  addEventListener("pageshow", ({ persisted }) => persisted || restore());
})();
