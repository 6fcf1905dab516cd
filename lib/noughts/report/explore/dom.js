// The page's elements. Every text goes in as text, and never as HTML.
/* exported byId, field, make, refill, say, showError, counted */
/* global Superseded */
'use strict';

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * An input, a select, a text area or a button.
 * @param {string} id
 */
function field(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node|string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Makes an element's children like those of another. It changes them in place, since a button that
 * is replaced loses the keyboard's focus, and a click that has begun.
 * @param {HTMLElement} parent
 * @param {HTMLElement} wanted
 */
function copyChildren(parent, wanted) {
  const present = [...parent.childNodes];
  present.splice(wanted.childNodes.length).forEach((each) => each.remove());
  [...wanted.childNodes].forEach((child, i) => {
    const old = present[i];
    if (!old) {
      parent.append(child);
    } else if (
        old instanceof HTMLElement && child instanceof HTMLElement &&
        old.tagName === child.tagName) {
      for (const name of old.getAttributeNames()) {
        if (!child.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const {name, value} of child.attributes) old.setAttribute(name, value);
      old.onclick = child.onclick;
      copyChildren(old, child);
    } else if (!old.isEqualNode(child)) {
      old.replaceWith(child);
    }
  });
}

/**
 * @param {string} id
 * @param {(Node|string)[]} children
 */
function refill(id, children) {
  copyChildren(byId(id), make('div', {}, ...children));
}

/**
 * A screen reader speaks at each change, so this makes none that is not needed.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {unknown} error */
function showError(error) {
  if (error instanceof Superseded) return;
  say('problem', `That did not work: ${error instanceof Error ? error.message : error}.`);
  byId('problem').scrollIntoView({block: 'nearest'});
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
