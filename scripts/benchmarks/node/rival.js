// boardgame.io, serving a game whose one move puts one unit somewhere else, with no rules and no login.
// node rival.js STATE_FILE default|deltaState|flat-file FOLDER

const { readFileSync } = require("node:fs");
const { FlatFile, Server } = require("boardgame.io/server");

const [stateFile, variant, folder] = process.argv.slice(2);

const game = {
  name: "battle",
  deltaState: variant === "deltaState",
  setup() {
    // Units go by their numbers, since it compares lists far more slowly than objects.
    const position = JSON.parse(readFileSync(stateFile, "utf8"));
    return { ...position, units: { ...position.units.map(([, unit]) => unit) } };
  },
  // A turn's moves are kept for undo, so turns must end. The one player goes again.
  turn: { maxMoves: 15, order: { first: () => 0, next: () => 0 } },
  moves: {
    move({ G }, place, x, y) {
      G.units[place].pose = { x, y, facing: 0 };
    },
  },
};

const db = variant === "flat-file" ? new FlatFile({ dir: folder }) : undefined;
const server = Server({ games: [game], db, origins: [] });

// Its own `run` would listen on every address.
Promise.resolve(server.db.connect()).then(() => {
  const listener = server.app.listen(0, "127.0.0.1", () => console.log(listener.address().port));
});
