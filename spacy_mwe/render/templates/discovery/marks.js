// The reviewer's marks: a key is "accept", "reject", or "" once a mark has been taken back.
// Each has a localStorage item of its own, so that two tabs never write over each other:
//   spacy-mwe/2/CORPUS/KEY   a mark
//   spacy-mwe/2/CORPUS       the report's title
//   spacy-mwe/entry/CORPUS/KEY   its expression and word class, for reports that do not list it
//   spacy-mwe-TITLEHASH      version 1, only read: a JSON list of [key, mark]
//   spacy-mwe/1/TITLEHASH    the corpus that has adopted that list
const marks = {
  all: new Map(),
  entries: new Map(), // For each key, its cells in `data.entryColumns`.
  unsaved: new Map(), // What the browser refused to store.
  others: [], // The title and the marks of every other corpus in this browser.
  refused: false,

  get(key) {
    return this.all.get(key) ?? "";
  },

  entry(key) {
    return data.entryColumns.map((name, i) => byKey.get(key)?.[name] ?? this.entries.get(key)?.[i] ?? "");
  },

  // `changes` is a list of [key, mark], or of [key, mark, entry].
  set(changes) {
    for (const [key, mark, entry] of changes) {
      if (entry?.[0]) this.entries.set(key, entry);
      this.all.set(key, mark);
      this.unsaved.set(key, mark);
    }
    this.withStorage((storage) => {
      storage.setItem(`spacy-mwe/2/${data.corpus}`, data.title);
      for (const [key, mark] of this.unsaved) {
        storage.setItem(`spacy-mwe/2/${data.corpus}/${key}`, mark);
        storage.setItem(`spacy-mwe/entry/${data.corpus}/${key}`, this.entry(key).join("\t"));
        this.unsaved.delete(key);
      }
      this.refused = false;
    });
    document.dispatchEvent(new Event("marks"));
  },

  load() {
    this.withStorage((storage) => {
      const corpora = readCorpora(storage);
      this.all = new Map([...(corpora.get(data.corpus)?.marks ?? []), ...this.unsaved]);
      this.entries = new Map([...this.entries, ...(corpora.get(data.corpus)?.entries ?? [])]);
      corpora.delete(data.corpus);
      this.others = [...corpora.values()];
    });
    document.dispatchEvent(new Event("marks"));
  },

  open() {
    // On a busy machine, Chromium may give a local file that asks at once a storage that keeps
    // nothing, without any error. A short wait avoids that. It blocks, so that no click comes first.
    for (const end = performance.now() + 150; performance.now() < end; );
    // Version 1 knew a corpus only by its files' names. The first report of that name adopts them.
    this.withStorage((storage) => {
      const adopter = `spacy-mwe/1/${data.titleHash}`;
      if (storage.getItem(`spacy-mwe-${data.titleHash}`) && !storage.getItem(adopter)) storage.setItem(adopter, data.corpus);
    });
    this.load();
    this.set([]); // Shows at once whether the browser will store anything.
    addEventListener("storage", () => this.loadSoon());
    addEventListener("pageshow", (event) => event.persisted && this.load());
  },

  // An import in another tab sends an event for each of its marks.
  loadSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.load(), 50);
  },

  withStorage(use) {
    try {
      use(localStorage);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.refused = true;
    }
  },
};

// For each corpus in the storage, its title, marks and entries.
function readCorpora(storage) {
  const corpora = new Map();
  function corpus(id) {
    const title = () => storage.getItem(`spacy-mwe/2/${id}`) ?? "a report of spacy-mwe 0.1";
    if (!corpora.has(id)) corpora.set(id, { title: title(), marks: new Map(), entries: new Map() });
    return corpora.get(id);
  }
  for (const name of Object.keys(storage)) {
    const [, kind, id, key] = name.match(/^spacy-mwe\/(2|entry)\/(\w+)\/(.*)$/s) ?? [];
    if (kind === "2") corpus(id).marks.set(key, storage.getItem(name));
    if (kind === "entry") corpus(id).entries.set(key, storage.getItem(name).split("\t"));
    const [, titleHash] = name.match(/^spacy-mwe-([0-9a-f]{16})$/) ?? [];
    if (titleHash) {
      const adopter = storage.getItem(`spacy-mwe/1/${titleHash}`) ?? (titleHash === data.titleHash ? data.corpus : titleHash);
      const adopted = corpus(adopter).marks;
      for (const [key, mark] of JSON.parse(storage.getItem(name))) if (!adopted.has(key)) adopted.set(key, mark);
    }
  }
  return corpora;
}
