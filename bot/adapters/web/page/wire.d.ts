// What the server sends. A field that names a blob holds its index in `files`.

/** Left, top, right and bottom, in the picture's own pixels. */
export type Box = [number, number, number, number];
export type Point = { x: number; y: number };
export type Key = { label: string; action?: string; style?: string; disabled?: boolean; url?: string };
export type Player = { name: string; due: boolean; you: boolean; action: string };
export type Sling = {
  centre: [number, number];
  radius: number;
  label: string;
  action: string;
  techniques: [label: string, word: string][];
};
export type Spot = {
  box: Box;
  label: string;
  action: string;
  shape: "box" | "round" | "diamond";
  chosen: boolean | null;
  traced: boolean;
  pointed: boolean;
};
export type Waypoint = [seconds: number, x: number, y: number, scale: number];
export type Playback = { background: number; paths: { sprite: number; points: Waypoint[] }[] };
export type Page = { title: string; text: string; twin: string; keys: Key[][]; picture: number | null };

export type Table = {
  type: "table";
  table: string;
  title: string;
  language: string;
  status: string;
  yours: boolean;
  text: string;
  events: string[];
  notes: string[];
  twin: string;
  picture: { blob: number | null } | null;
  spots: Spot[];
  sling: Sling | null;
  tumble: { dice: Box[] } | null;
  playback: Playback | null;
  keys: Key[][];
  urgent: boolean;
  tableKeys: Key[];
  players: Player[];
  files: Blob[];
};
export type Answer = {
  type: "answer";
  id: string;
  tone: "done" | "note" | "refused" | "secret" | "public";
  text: string;
  confirm: Key | null;
  decline: Key | null;
  dismiss: boolean;
  inPlace: boolean;
  page: Page | null;
  files: Blob[];
};
export type Message =
  | Table
  | Answer
  | { type: "token"; token: string }
  | { type: "refused"; text: string }
  | { type: "busy"; text: string }
  | { type: "pong" };

/** Sends an action. `from` is what was pressed. */
export type Press = (action: string, from: Element) => void;
