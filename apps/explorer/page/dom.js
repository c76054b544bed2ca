// Making and finding elements. All text goes through textContent, so none of it becomes markup.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${id}`);
}

/**
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  find(id, HTMLElement).textContent = text;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} text
 * @returns {HTMLElement}
 */
export function make(tag, attributes = {}, text = '') {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = `${text}`;
  return element;
}

/**
 * Leaves `parent` with one child for each of `keys`, which rise. Only the missing ones are made.
 * @param {HTMLElement} parent
 * @param {number[]} keys
 * @param {(key: number) => HTMLElement} create
 * @returns {[number, HTMLElement][]}
 */
export function keepChildren(parent, keys, create) {
  for (const child of [...parent.children]) {
    if (!keys.includes(Number(child.getAttribute('data-key')))) child.remove();
  }
  return keys.map((key, i) => {
    const next = parent.children.item(i);
    if (next instanceof HTMLElement && next.dataset.key === `${key}`) return [key, next];
    const child = create(key);
    child.dataset.key = `${key}`;
    return [key, parent.insertBefore(child, next)];
  });
}

/**
 * Not `disabled`, which would drop the keyboard's focus.
 * @param {string} id
 * @param {boolean} isOff
 */
export function disable(id, isOff) {
  find(id, HTMLElement).ariaDisabled = `${isOff}`;
}

/**
 * Runs a change to what is in `container`. The focus stays with the element of the same id, or else
 * goes to the container, where no key does any harm.
 * @param {HTMLElement} container
 * @param {() => void} change
 */
export function keepingFocus(container, change) {
  const id = container.contains(document.activeElement) && document.activeElement?.id;
  change();
  if (id) (document.getElementById(id) ?? container).focus({ preventScroll: true });
}

/** @type {Record<string, [number, number] | undefined>} Rows down and columns across. */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
