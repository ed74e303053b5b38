// Shows the handler's picture of a board, and moves the things in it.

/** @import {Area, Board, Direction, Picture, Piece, Place} from "./api.js" */
import { parseSvg, shape } from "./dom.js";
import { itemsOf, shifted } from "./geometry.js";

/** The side of a cell in the picture. */
export const CELL = 100;

const DEGREES = { r: 0, d: 90, l: 180, u: 270 };

/**
 * The pieces, then the walls, of a picture.
 * @param {Element} picture
 */
export function spritesOf(picture) {
  return /** @type {SVGGElement[]} */ ([
    ...picture.querySelectorAll(".piece"),
    ...picture.querySelectorAll(".wall"),
  ]);
}

/** @type {(className: string, area: Area) => SVGElement} */
export const box = (className, { row, col, height, width }) =>
  shape("rect", {
    class: className,
    x: col * CELL + 3,
    y: row * CELL + 3,
    width: width * CELL - 6,
    height: height * CELL - 6,
    rx: 22,
  });

export class BoardView {
  /** @type {SVGGElement[]} */
  sprites = [];
  /** @type {Piece[]} */
  #items = [];
  /** @type {Place[]} Where each piece is drawn. */
  places = [];
  #overlay = shape("g", { class: "overlay" });

  /** @param {HTMLElement} container */
  constructor(container) {
    this.container = container;
    // The focus ring is for those who use the keys. Browsers would show it on SVG after a drag too.
    window.addEventListener("keydown", () => container.classList.add("keyed"));
    window.addEventListener("pointerdown", () => container.classList.remove("keyed"));
  }

  /**
   * @param {Board} board
   * @param {Picture} picture
   * @param {{places?: Place[], looseWalls?: boolean}} options
   */
  show(board, { svg, kinds }, { places, looseWalls }) {
    const picture = parseSvg(svg);
    picture.querySelector(".pieces")?.before(this.#overlay);
    this.#items = looseWalls ? itemsOf(board) : board.pieces;
    this.sprites = spritesOf(picture).slice(0, this.#items.length);
    for (const [index, sprite] of this.sprites.entries()) {
      sprite.setAttribute("role", "button");
      sprite.setAttribute("aria-roledescription", kinds[index] ?? "wall");
      sprite.append(box("ring", { ...this.#items[index], row: 0, col: 0 }));
    }
    this.unmark();
    this.arrange(places ?? this.#items, board);
    this.container.replaceChildren(picture);
  }

  /**
   * Lets every piece glide to its place.
   * @param {Place[]} places
   * @param {Board} board
   */
  arrange(places, board) {
    for (const [index, place] of places.entries()) {
      const [sprite, { name }] = [this.sprites[index], this.#items[index]];
      this.#put(index, place);
      sprite.classList.remove("held", "doomed");
      const hasLeft = place.col === board.width;
      sprite.classList.toggle("gone", hasLeft);
      sprite.setAttribute("tabindex", hasLeft ? "-1" : "0");
      const label = `${name ? `Piece ${name}` : "Wall"}, row ${place.row + 1}, column ${place.col + 1}`;
      sprite.setAttribute("aria-label", label);
    }
  }

  /**
   * Shows a piece in the hand, between cells.
   * @param {number} index
   * @param {Place} place
   */
  hold(index, place) {
    this.sprites[index].classList.add("held");
    this.#put(index, place);
  }

  /**
   * @param {number} index
   * @param {Place} place
   */
  #put(index, { row, col }) {
    this.places[index] = { row, col };
    this.sprites[index].style.transform = `translate(${col * CELL}px, ${row * CELL}px)`;
  }

  /**
   * The index of the piece that an event is about, or -1.
   * @param {Event} event
   */
  indexOf({ target }) {
    return this.sprites.findIndex((sprite) => target instanceof Node && sprite.contains(target));
  }

  /**
   * Where a pointer is, in cells and fractions of cells.
   * @param {MouseEvent} event
   * @returns {Place}
   */
  placeOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#overlay.getScreenCTM()?.inverse());
    return { row: y / CELL, col: x / CELL };
  }

  /** The side of a cell on the screen. */
  get cellPixels() {
    return (this.#overlay.getScreenCTM()?.a ?? 1) * CELL;
  }

  /** @param {number} index */
  focus(index) {
    this.sprites[index]?.focus({ preventScroll: true });
  }

  /** @param {number} index */
  highlight(index) {
    this.sprites[index].classList.add("hinted");
  }

  /**
   * Outlines where a piece would land, with an arrowhead on its leading edge if it comes from somewhere.
   * @param {Area} area
   * @param {Direction} [direction]
   */
  outline(area, direction) {
    this.#overlay.replaceChildren(box("outline", area));
    if (!direction) return;
    const middle = { row: area.row + area.height / 2, col: area.col + area.width / 2 };
    const { row, col } = shifted(middle, direction, (Math.max(area.height, area.width) - 1) / 2);
    const transform = `translate(${col * CELL} ${row * CELL}) rotate(${DEGREES[direction]})`;
    this.#overlay.append(shape("path", { class: "arrow", d: "M-24 0H24M4-21 25 0 4 21", transform }));
  }

  /** Takes away highlights and outlines. */
  unmark() {
    this.#overlay.replaceChildren();
    for (const sprite of this.sprites) sprite.classList.remove("hinted");
  }
}
