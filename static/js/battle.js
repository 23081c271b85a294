// The battle page's script: pointer work and animation. Every rule is the server's.

// Tools have their say in a press in the order of their imports.
import "./pointing.js";
import "./overlays.js";
import "./casting.js";
import "./chat.js";
import "./controls.js";
import "./effects.js";
import "./facing.js";
import "./following.js";
import "./frame.js";
import "./framing.js";
import "./keyboard.js";
import "./labels.js";
import "./laying.js";
import "./log.js";
import "./multi-select.js";
import "./names.js";
import "./screen-reader.js";
import "./odds.js";
import "./referee.js";
import "./referee-panel.js";
import "./reminders.js";
import "./rule-links.js";
import "./sound.js";
