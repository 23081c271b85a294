// boardgame.io, serving a game whose one move puts one unit somewhere else, with no rules and no login.
// node rival.js STATE_FILE default|deltaState|flat-file FOLDER

const { readFileSync } = require("node:fs");
const { FlatFile, Server } = require("boardgame.io/server");

const [stateFile, variant, folder] = process.argv.slice(2);

const game = {
  name: "battle",
  deltaState: variant === "deltaState",
  setup: () => JSON.parse(readFileSync(stateFile, "utf8")),
  moves: {
    move({ G }, place, x, y) {
      G.units[place][1].pose = { x, y, facing: 0 };
    },
  },
};

const db = variant === "flat-file" ? new FlatFile({ dir: folder }) : undefined;
const server = Server({ games: [game], db, origins: [] });

// Its own `run` would listen on every address.
Promise.resolve(server.db.connect()).then(() => {
  const listener = server.app.listen(0, "127.0.0.1", () => console.log(listener.address().port));
});
