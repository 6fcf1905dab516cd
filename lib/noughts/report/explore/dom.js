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
 * Replaces an element's children, and keeps the keyboard on the button at the same place.
 * @param {string} id
 * @param {(Node|string)[]} children
 */
function refill(id, children) {
  const buttons = () => [...byId(id).querySelectorAll('button')];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  const markup = make('div', {}, ...children);
  if (markup.innerHTML === byId(id).innerHTML) {
    // A button that is replaced between the press and the release would lose its click.
    markup.querySelectorAll('button').forEach((each, i) => (buttons()[i].onclick = each.onclick));
    return;
  }
  byId(id).replaceChildren(...children);
  if (buttons()[focused]) buttons()[focused].focus();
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
