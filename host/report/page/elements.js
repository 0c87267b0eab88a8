// The building blocks of both reports. Text only ever enters the page as text nodes.
const report = JSON.parse(document.getElementById('data').textContent);
const page = document.querySelector('main');

/** Attributes that start with "on" are listeners. Null children are left out. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
    else if (value !== null) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child != null) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const aside = (text) => html('p', {class: 'quiet'}, text);
const code = (text) => html('code', {}, text);
const controls = (...children) => html('div', {class: 'controls'}, ...children);
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
const shortened = (text, most) => (text.length > most ? text.slice(0, most - 1) + '…' : text);

function heading(title, subtitle) {
  document.title = `${title} · bni`;
  page.append(html('h1', {}, title), aside(subtitle));
}

function section(title, ...children) {
  return page.appendChild(html('section', {}, html('h2', {}, title), ...children));
}

const scoreTitles = {
  mcc: 'MCC', f1: 'F1', aupr: 'AUPR', auroc: 'AUROC', bm: 'Informedness', accuracy: 'Structural accuracy',
  tp: 'True positives', fp: 'False positives', fn: 'False negatives', tn: 'True negatives',
  one_step_accuracy: 'One-step accuracy', seconds: 'Run time (s)',
};
const scoreTitle = (name) =>
  (Object.hasOwn(scoreTitles, name) ? scoreTitles[name] : name[0].toUpperCase() + name.slice(1).replaceAll('_', ' '));
const isBaseline = (name) => Object.keys(report.baselines).some((suffix) => name.endsWith(suffix));

/** [label, value] for each baseline of a score that `scores` holds. */
const baselinesOf = (scores, name) =>
  Object.entries(report.baselines)
      .filter(([suffix]) => scores[name + suffix] != null)
      .map(([suffix, label]) => [label, scores[name + suffix]]);

function number(value) {
  if (value == null) return 'NA';
  if (Number.isInteger(value) || Math.abs(value) >= 100) return value.toFixed(0);
  return Math.abs(value) < 0.001 ? value.toPrecision(1) : value.toFixed(3);
}

function choose(label, options, selected, onChoice) {
  const select = html('select', {onchange: () => onChoice(select.selectedIndex)},
      options.map((option) => html('option', {}, option)));
  select.selectedIndex = selected;
  onChoice(selected);
  return options.length > 1 ? html('label', {}, label + ' ', select) : null;
}

/** Shows `draw(part)` for one page of the items at a time. */
function paged(items, pageSize, draw) {
  const box = html('div', {});
  const show = (first) => {
    const last = Math.min(first + pageSize, items.length);
    const turn = (label, to, possible) =>
      html('button', {onclick: () => show(to), disabled: possible ? null : ''}, label);
    box.replaceChildren(draw(items.slice(first, last)));
    if (items.length <= pageSize) return;
    box.append(controls(turn('Previous', first - pageSize, first > 0), turn('Next', last, last < items.length),
        html('small', {}, `${first + 1}–${last} of ${items.length}`)));
  };
  show(0);
  return box;
}

function table(header, items, cellsOf = (item) => item) {
  const row = (tag, cells) => html('tr', {}, cells.map((cell) => html(tag, {}, cell)));
  return paged(items, 25, (part) => html('div', {class: 'scrolls'},
      html('table', {}, row('th', header), part.map((item) => row('td', cellsOf(item))))));
}

/** A figure around an SVG element, with a button that saves it. */
function figure(name, attributes = {}) {
  const holder = html('div', {});
  const save = () => {
    const text = new XMLSerializer().serializeToString(holder.querySelector('svg'));
    const href = URL.createObjectURL(new Blob([text], {type: 'image/svg+xml'}));
    html('a', {href, download: name.replace(/[^\w-]+/g, '_') + '.svg'}).click();
  };
  return [html('figure', attributes, holder, html('button', {onclick: save}, 'Save SVG')), holder];
}

const shortHash = (hash) => html('code', {title: hash}, hash.slice(0, 12));

function settingsOf(plugin, prefix = '') {
  return Object.entries(plugin.parameters).flatMap(([key, value]) => (value?.plugin ?
    [`${prefix}${key}=${value.plugin}`, ...settingsOf(value, `${prefix}${key}.`)] : `${prefix}${key}=${value}`));
}

/** `plugins` are [role, plugin]. */
function provenanceSections(facts, plugins, inputs) {
  section('Provenance', html('p', {}, `bni ${report.provenance.bni}; ${facts}.`),
      table(['Role', 'Plugin', 'Library hash', 'Parameters'], plugins, ([role, plugin]) =>
        [role, `${plugin.plugin} ${plugin.version}`, shortHash(plugin.sha256), code(settingsOf(plugin).join(' '))]),
      html('details', {}, html('summary', {}, 'Inputs'), inputs));
  const papers = new Map();
  for (const [id, paper] of Object.entries(report.provenance.citations)) {
    papers.set(paper, [...(papers.get(paper) ?? []), id]);
  }
  if (papers.size === 0) return;
  section('Papers to cite', html('ul', {},
      [...papers].map(([paper, ids]) => html('li', {}, paper, ' ', html('small', {}, `(${ids.join(', ')})`)))));
}
