// Browses the village in the page. It draws one family and one batch of matches
// at a time, so a large village costs no more to show than a small one.

/** @typedef {{id: number, mother_id?: number, father_id?: number}} Descent */
/** @typedef {{id: number, from: number, until?: number}} Bond */
/**
 * @typedef {object} Villager
 * @property {number} id
 * @property {string} forename
 * @property {string} surname
 * @property {number} birth_year
 * @property {number} [death_year]
 * @property {string} [death_cause]
 * @property {number} age
 * @property {string} mbti
 * @property {string} job
 * @property {number} [mother_id]
 * @property {number} [father_id]
 * @property {number} [widowed_year]
 * @property {number[]} [children_ids]
 * @property {Bond[]} [marriages]
 * @property {Bond[]} [friends]
 * @property {{year: number, kind: string, part: string}[]} [wounds]
 * @property {{question: string, answer: string}[]} dialogue
 */

const batch = 100;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @returns {Promise<{villagers: Villager[], lineage?: Descent[], living_only: boolean}>} */
async function unpack() {
  const text = atob(document.getElementById("data")?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const village = await unpack();
const { villagers, lineage = [] } = village;
const byID = new Map(villagers.map((p) => [p.id, p]));

// Kinship is followed by ids, since it may lead through the dead who are left out.
// For those who lost a parent, the lineage replaces their own record.
const parentIDs = new Map([...villagers, ...lineage].map((p) => [p.id, p.mother_id && p.father_id ? [p.mother_id, p.father_id] : []]));
/** @type {Map<number, number[]>} */
const childIDs = new Map();
for (const [child, both] of parentIDs) {
  for (const parent of both) childIDs.set(parent, [...(childIDs.get(parent) ?? []), child]);
}

/** @param {Villager} p */
const fullName = (p) => `${p.forename} ${p.surname}`;
/** @param {Villager} p */
const lifespan = (p) => `born ${p.birth_year}` + (p.death_year ? `, died ${p.death_year}` : "");
/** Lets "zoe" find Zoë. @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
/** @param {number[]} ids */
const people = (ids) => [...new Set(ids)].sort((a, b) => a - b).flatMap((id) => byID.get(id) ?? []);
/** @param {number} id */
const parents = (id) => parentIDs.get(id) ?? [];
/** @param {number} id */
const children = (id) => childIDs.get(id) ?? [];
/** @param {number} id */
const siblings = (id) => parents(id).flatMap(children).filter((other) => other !== id);

/** @param {Villager} p */
function link(p, detail = `${lifespan(p)}, ${p.job}`) {
  const className = p.death_year ? "person dead" : "person";
  return element("a", { href: `#villager-${p.id}`, className }, element("span", {}, fullName(p)), element("small", {}, detail));
}

/** @param {Bond[]} bonds */
function bondLinks(bonds = []) {
  return bonds.flatMap((b) => people([b.id]).map((p) => link(p, b.until ? `from ${b.from} to ${b.until}` : `since ${b.from}`)));
}

/** @param {number[]} ids */
const links = (ids) => people(ids).map((p) => link(p));

/** @param {Villager} p */
function siblingLinks(p) {
  return people(siblings(p.id)).map((other) => {
    const isFull = parents(other.id).every((parent) => parents(p.id).includes(parent));
    return isFull ? link(other) : link(other, `half-sibling, ${lifespan(other)}, ${other.job}`);
  });
}

/** Leaves out the rows that are empty. @param {Record<string, HTMLElement[]>} rows */
function kinList(rows) {
  const filled = Object.entries(rows).filter(([, all]) => all.length > 0);
  return element("dl", { className: "kin" }, ...filled.flatMap(([title, all]) => [element("dt", {}, title), element("dd", {}, ...all)]));
}

/** @param {Villager} p */
function widerFamily(p) {
  const auntsAndUncles = parents(p.id).flatMap(siblings);
  const kin = kinList({
    "Aunts and uncles": links(auntsAndUncles),
    Cousins: links(auntsAndUncles.flatMap(children).filter((id) => id !== p.id && !siblings(p.id).includes(id))),
    "Nieces and nephews": links(siblings(p.id).flatMap(children)),
  });
  const size = kin.querySelectorAll("a").length;
  return size === 0 ? [] : [element("details", {}, element("summary", {}, `Wider family (${size})`), kin)];
}

/** @param {Villager} p */
function portrait(p) {
  const kin = kinList({
    Grandparents: links(parents(p.id).flatMap(parents)),
    Parents: links(parents(p.id)),
    Siblings: siblingLinks(p),
    Married: bondLinks(p.marriages),
    Children: links(children(p.id)),
    Grandchildren: links(children(p.id).flatMap(children)),
    Friends: bondLinks(p.friends),
  });
  const fate = `aged ${p.age}` + (p.death_year ? ` (${p.death_cause})` : "") + (p.widowed_year ? `, widowed in ${p.widowed_year}` : "");
  const wounds = p.wounds?.map((w) => `${w.part} (${w.kind}, ${w.year})`).join(", ");
  return [
    element("h3", { tabIndex: -1 }, fullName(p)),
    element("p", { className: "muted" }, `#${p.id}, ${p.job}, ${p.mbti}, ${lifespan(p)}, ${fate}`),
    kin,
    ...widerFamily(p),
    element("dl", {}, ...p.dialogue.flatMap((line) => [element("dt", {}, line.question), element("dd", {}, line.answer)])),
    element("p", { className: "muted" }, wounds ? `Wounds: ${wounds}` : ""),
  ];
}

const search = document.createElement("input");
Object.assign(search, { type: "search", placeholder: "Name, job, type or #id", ariaLabel: "Find a villager" });
const livingOnly = Object.assign(document.createElement("input"), { type: "checkbox" });
const count = element("p", { className: "muted", role: "status" });
const list = element("div", { className: "matches" });
const more = element("button", { type: "button" }, "Show more");
const family = element("div", {});
const index = villagers.map((p) => fold(`${fullName(p)} ${p.job} ${p.mbti}`));
const opening = villagers.find((p) => p.mother_id && p.children_ids && !p.death_year) ?? villagers[0];
let matches = villagers;
let shown = opening;

function markShown() {
  for (const a of list.querySelectorAll("a")) a.ariaCurrent = a.hash === `#villager-${shown.id}` ? "true" : null;
}

function showMore() {
  const listed = list.childElementCount;
  list.append(...matches.slice(listed, listed + batch).map((p) => link(p)));
  markShown();
  more.style.display = list.childElementCount < matches.length ? "" : "none";
}

function find() {
  const words = fold(search.value).split(/\s+/);
  matches = villagers.filter((p, i) => !(livingOnly.checked && p.death_year) && words.every((word) => index[i].includes(word) || word === `#${p.id}`));
  count.textContent = `${matches.length} of ${villagers.length} villagers`;
  list.replaceChildren();
  showMore();
}

// A link to a section keeps the villager. Going back to the bare address does not.
function showLinked() {
  const linked = byID.get(Number(location.hash.replace("#villager-", "")));
  shown = linked ?? (location.hash ? shown : opening);
  family.replaceChildren(...(shown ? portrait(shown) : ["Nobody is left."]));
  markShown();
  return linked;
}

search.oninput = livingOnly.onchange = find;
more.onclick = showMore;
addEventListener("hashchange", () => {
  const linked = showLinked();
  if (linked) family.querySelector("h3")?.focus();
});
find();
showLinked();
const stage = document.getElementById("stage");
stage?.classList.add("ready");
const filter = village.living_only ? "" : element("label", {}, livingOnly, " Living only");
stage?.replaceChildren(element("div", {}, search, filter, count, list, more), family);

export {};
