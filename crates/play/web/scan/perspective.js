// Where the cells of a board lie in a picture, given its four corners.

/** @import {Area, Place, Point, Size} from "../api.js" */

/**
 * The projection that takes a place on the board, in cells and fractions of cells, to its pixel.
 * It is the homography from the unit square to the corners, so it also fits a photograph taken at a slant.
 * @param {Point[]} corners clockwise from the top left
 * @param {Size} size
 * @returns {(place: Place) => Point}
 */
export function projection([[x0, y0], [x1, y1], [x2, y2], [x3, y3]], { height, width }) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const acrossDepth = (skewX * (y3 - y2) - skewY * (x3 - x2)) / determinant;
  const downDepth = (skewY * (x1 - x2) - skewX * (y1 - y2)) / determinant;
  return ({ row, col }) => {
    const [across, down] = [col / width, row / height];
    const [right, below] = [across * (1 + acrossDepth), down * (1 + downDepth)];
    const [origin, depth] = [1 - across - down, 1 + across * acrossDepth + down * downDepth];
    return [(origin * x0 + right * x1 + below * x3) / depth, (origin * y0 + right * y1 + below * y3) / depth];
  };
}

/**
 * The corners of an area, drawn in by `inset` cells.
 * @param {Area} area
 * @param {number} inset
 * @returns {Place[]}
 */
export function outlineOf({ row, col, height, width }, inset) {
  const [top, left, bottom, right] = [row + inset, col + inset, row + height - inset, col + width - inset];
  return [
    { row: top, col: left },
    { row: top, col: right },
    { row: bottom, col: right },
    { row: bottom, col: left },
  ];
}

/**
 * Whether the corners go clockwise round a shape without a dent, as those of a board do.
 * @param {Point[]} corners
 */
export const isConvex = (corners) =>
  corners.every(([x, y], index) => {
    const [[nextX, nextY], [lastX, lastY]] = [corners[(index + 1) % 4], corners[(index + 3) % 4]];
    return (nextX - x) * (lastY - y) > (nextY - y) * (lastX - x);
  });
