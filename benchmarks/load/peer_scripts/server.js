// boardgame.io serving a small trick-taking game with hidden hands. Prints its port.
process.env.NODE_ENV = "production";
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const HAND = 8;

const tricks = {
  name: "tricks",
  disableUndo: true,
  playerView: PlayerView.STRIP_SECRETS,
  turn: { minMoves: 1, maxMoves: 1 },
  setup({ ctx, random }) {
    const deck = random.Shuffle([...Array(HAND * ctx.numPlayers).keys()]);
    const players = Object.fromEntries(ctx.playOrder.map((seat) => [seat, deck.splice(0, HAND)]));
    return { players, trick: [], won: ctx.playOrder.map(() => 0) };
  },
  moves: {
    play({ G, ctx, playerID }, card) {
      if (!G.players[playerID].includes(card)) return INVALID_MOVE;
      G.players[playerID] = G.players[playerID].filter((held) => held !== card);
      G.trick.push(card);
      if (G.trick.length === ctx.numPlayers) {
        G.won[G.trick.indexOf(Math.max(...G.trick))] += 1;
        G.trick = [];
      }
    },
  },
  endIf: ({ G }) => G.won.reduce((sum, won) => sum + won) === HAND,
};

Server({ games: [tricks], db: new FlatFile({ dir: "store" }), origins: [] })
  .run({ port: { host: "127.0.0.1", port: 0 } }) // handed on to listen(), which keeps it off the network
  .then(({ appServer }) => console.log(String(appServer.address().port)));
