// The legal moves, as the server lists them.

// A field that holds a list stands for a move with each of its values.
export function expand(row) {
  const [field, values] = Object.entries(row).find(([, value]) => Array.isArray(value)) ?? [];
  return field ? values.flatMap((value) => expand({ ...row, [field]: value })) : [row];
}

// Those that agree with all the fields that `wanted` gives.
export const like = (wanted, moves) =>
  moves.filter((move) => Object.entries(wanted).every(([name, value]) => value === undefined || move[name] === value));

export const has = (wanted, moves) => like(wanted, moves).length > 0;
