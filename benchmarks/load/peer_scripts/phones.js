// Tables of five on WebSockets, sending what boardgame.io's own client sends.
// Each line of input is a number of seconds to play, and is answered with a line of JSON.
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");
const { io } = require("socket.io-client");

const [port, tableCount] = process.argv.slice(2).map(Number);
const url = `http://127.0.0.1:${port}`;
const SEATS = 5;
const LONGEST_WAIT = 30000;

class Table {
  sockets = Array.from({ length: SEATS }, () => io(`${url}/tricks`, { forceNew: true, transports: ["websocket"] }));

  // Each phone's next message of this kind about the present game, or null if one never comes.
  hear(kind) {
    const heard = this.sockets.map((socket) => new Promise((resolve) => {
      socket.once(kind, (_, message) => resolve(message));
    }));
    return Promise.race([Promise.all(heard), sleep(LONGEST_WAIT, null)]);
  }

  async begin() {
    const created = await fetch(`${url}/games/tricks/create`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ numPlayers: SEATS }),
    });
    this.id = (await created.json()).matchID;
    const synced = this.hear("sync");
    this.sockets.forEach((socket, seat) => socket.emit("sync", this.id, String(seat)));
    this.states = (await synced).map(({ state }) => state);
  }

  async move(played, due) {
    const playerID = this.states[0].ctx.currentPlayer;
    const { G, _stateID } = this.states[playerID];
    const action = { type: "MAKE_MOVE", payload: { type: "play", args: [G.players[playerID][0]], playerID } };
    const updated = this.hear("update");
    this.sockets[playerID].emit("update", action, _stateID, this.id, playerID);
    const states = await updated;
    if (states?.every((state) => state._stateID === _stateID + 1)) {
      played.seconds.push((performance.now() - due) / 1000);
      this.states = states;
    } else played.lost += 1;
  }

  async play(seconds, played) {
    const began = performance.now();
    const offset = Math.random();
    for (let beat = 0; beat < seconds; beat++) {
      const due = began + 1000 * (beat + offset);
      await sleep(Math.max(0, due - performance.now()));
      await (this.states[0].ctx.gameover ? this.begin() : this.move(played, due));
    }
  }
}

async function main() {
  const tables = [];
  while (tables.length < tableCount) {
    tables.push(new Table());
    await tables.at(-1).begin();
  }
  for await (const line of createInterface({ input: process.stdin })) {
    const [seconds, played] = [Number(line), { seconds: [], lost: 0 }];
    await Promise.all([sleep(1000 * seconds), ...tables.map((table) => table.play(seconds, played))]);
    console.log(JSON.stringify(played));
  }
  process.exit();
}

main();
