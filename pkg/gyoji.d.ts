/** A log as text or as bytes. Bytes may be gzipped. */
export type Log = string | Blob | ArrayBuffer | Uint8Array;

/** What the log must have, in hex. A pin that is malformed matches no log. */
export interface Pins {
  digest?: string | null;
  signer?: string | null;
  /** The hash of the header. Unlike the digest, it stays the same while a game goes on. */
  header?: string | null;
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
  seats: { name: string; kind: "model" | "bot" | "human" }[];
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
  /** `header` is there only if one is pinned, and the log has one to compare. */
  claims: Record<"rules" | "dice" | "digest" | "signer" | "previous" | "replies", Finding> & { header?: Finding };
}

/** Replays a log and says what holds. A bad log gives a verdict, not an exception. */
export function verify(log: Log, pins?: Pins): Promise<Verdict>;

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
  }
  interface GlobalEventHandlersEventMap {
    verdict: CustomEvent<Verdict>;
    seek: CustomEvent<Moment>;
  }
}
