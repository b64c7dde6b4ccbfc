// Finding and making elements. Text only ever enters the page as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is missing from the page`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Sets custom properties for the style sheets to use.
 * @param {HTMLElement} element
 * @param {Record<string, number>} values
 */
export function setProperties(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, `${value}`);
}

/**
 * Fills a fieldset with radio buttons or, if a list is chosen, with checkboxes, and returns them.
 * @param {string} id
 * @param {string[]} values
 * @param {string | string[]} chosen
 * @param {(value: string) => string} label
 */
export function offer(id, values, chosen, label = capitalised) {
  const type = Array.isArray(chosen) ? "checkbox" : "radio";
  const inputs = values.map((value) => make("input", { type, name: id, value }));
  for (const input of inputs) {
    input.checked = [chosen].flat().includes(input.value);
    byId(id).append(make("label", {}, input, label(input.value)));
  }
  return inputs;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A clause from the server, as a sentence. A cell's name keeps its small letter.
 * @param {string} clause
 */
export const sentence = (clause) => `${/^r\d/.test(clause) ? clause : capitalised(clause)}.`;

/** @param {unknown} error */
export const inWords = (error) => sentence(error instanceof Error ? error.message : String(error));
