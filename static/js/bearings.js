// Bearings on the table, in degrees clockwise from north.

/** The bearing from one spot to another, to the nearest degree. */
export const bearingTo = ([x0, y0], [x1, y1]) => Math.round((Math.atan2(x1 - x0, y1 - y0) * 180) / Math.PI);
