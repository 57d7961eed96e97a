/** A log as text or as bytes. Bytes may be gzipped. */
export type Log = string | Blob | ArrayBuffer | Uint8Array;

/** What the log must have, in hex. A pin that is malformed matches no log. */
export interface Pins {
  digest?: string | null;
  signer?: string | null;
  /** The hash of the header. Unlike the digest, it stays the same while a game goes on. */
  header?: string | null;
  /** The digest of the log's plan, or of an amendment of it. The log is invalid unless that plan is at hand. */
  plan?: string | null;
  /** The digest of a beacon and witnesses, to be trusted for seals in place of the public ones. */
  trust?: string | null;
  /** The players' own keys, as `NAME=HEX,NAME=HEX`. Each must have signed all its seat's inputs. */
  keys?: string | null;
}

/** The files that lie beside a log of a league or a season. `verify` fetches none of them itself. */
export interface Files {
  /** `plan.json`. */
  plan?: Log | null;
  /** `plan.seals.json` and the game's own `game-NNNN.seals.json`, if the plan is sealed. */
  seals?: Log[];
}

export type Status = "verified" | "invalid" | "unreadable" | "unsupported" | "incomplete";

/** A sentence as data. Its code keeps its meaning, however the English is worded. */
export interface Message {
  code: string;
  /** A string may be a player's own text. */
  arguments?: Record<string, number | string | Message | Message[]>;
  /** The seat that it is about. */
  seat?: number;
}

export interface Finding {
  status: "holds" | "fails" | "not_checked" | "not_applicable";
  /** For people. Its wording may change. */
  detail: string;
  data: Message;
}

/** The object that `gyoji verify --json` prints, less its `file`. */
export interface Verdict {
  status: Status;
  /** The hash of the last whole record, if every record holds. */
  digest: string | null;
  /** The referee's public key, if every record holds and the last whole one is signed. */
  signer: string | null;
  /** The hash of the header, if that holds. */
  header: string | null;
  /** The earliest record that fails, counting from 1. Absent if the log is verified. */
  problem?: { record: number; message: string; data: Message };
  game: string | null;
  rules: number | null;
  /** Only if `game` is "script". `hash` is the SHA-256 of its source. The name and the title are its own words. */
  script?: { hash: string; name: string; title: string };
  seats: { name: string; kind: "model" | "bot" | "human"; key?: string }[];
  previous: string | null;
  /** How many turns hold. */
  turns: number;
  /** The result in a sentence, which gives away the ending. Null unless the log is verified. */
  summary: string | null;
  summary_data: Message | null;
  /** The game's own result, from the replay. Null unless the log is verified. */
  result: Record<string, unknown> | null;
  /** How many inputs were traced back to a recorded reply. */
  replies: { checked: number; unchecked: number };
  /** One for each seat that has a key. Absent if none has. `absent` counts the fallbacks that were played for it on the referee's word. */
  signing?: { seat: number; signed_all: boolean; pinned: boolean; signed: number; unsigned: number; absent: number }[];
  /** Where the log says that it stands in a plan. That is its own word, unless the claim `plan` holds. */
  plan: {
    digest: string;
    /** The digest of the plan's document that governs this game: the first, or an amendment. */
    document: string;
    number: number;
    /** For each amendment, how many games had been played. Null unless the plan is at hand. */
    amended_after: number[] | null;
  } | null;
  /** Whether the seed was made from a text that the referee chose. */
  seeded: boolean;
  /** What was shown and what is still taken on trust, in plain words. Null unless every check that was made holds. */
  lead: string | null;
  lead_data: Message | null;
  /** `header` is there only if one is pinned, and the log has one to compare. */
  claims: Record<"rules" | "dice" | "digest" | "signer" | "previous" | "replies" | "plan" | "sealed" | "seats", Finding> & { header?: Finding };
}

/** Replays a log and says what holds. A bad log gives a verdict, not an exception. It rejects if the engine cannot be run. */
export function verify(log: Log, pins?: Pins, files?: Files): Promise<Verdict>;

/** The detail of a `seek` event: the attributes that would show the same moment. */
export interface Moment {
  turn: number;
  /** Always null in a scenario. */
  battle: number | null;
  /** Only in a scenario: the nth thing that this view is told on the turn, or null for the last. */
  step?: number | null;
  /** In a scenario, null is an onlooker's view, and "all" shows every secret. */
  seat: number | "all" | null;
}

export interface GyojiReplayElement extends HTMLElement {
  /** Null until the log has been checked. */
  readonly verdict: Verdict | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "gyoji-replay": GyojiReplayElement;
    "gyoji-figure": HTMLElement;
  }
  interface GlobalEventHandlersEventMap {
    verdict: CustomEvent<Verdict>;
    seek: CustomEvent<Moment>;
  }
}
