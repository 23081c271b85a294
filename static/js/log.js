// The log.

import "./undone.js";
