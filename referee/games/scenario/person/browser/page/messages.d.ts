// What passes over the socket. The Rust types of the same names say what each member means.

export type Phase = "talk" | "vote" | "night";
export type Listeners = "all" | "allies" | "narrator";
export type Drafts = Partial<Record<Listeners, string>>;
export type Trait = [key: string, value: string];

export interface Member {
  id: string;
  name: string;
  alive: boolean;
  role: string | null;
  player: string | null;
  marks: string[];
  traits: Trait[];
  won: boolean;
}

export interface Board {
  title: string;
  description: string;
  language: "en" | "ja";
  mode: "narrated" | "table";
  billing: string;
  resume: string;
  phase: Phase;
  period: string;
  listeners: Listeners;
  you: Pick<Member, "id" | "name" | "alive" | "role" | "traits"> & { profile: string; abilities: string[]; items: string[]; skills: string[] };
  cast: Member[];
  deal: Record<string, number>;
  goals: { title: string; hint: string; yours: boolean }[];
  location: string;
  surroundings: string;
  flags: string[];
  ending: { title: string; won: boolean | null } | null;
}

export type Line =
  | { kind: "heading"; text: string; phase: Phase }
  | { kind: "speech"; who: string; name: string; text: string; asides: string[]; whisper: boolean }
  | { kind: "tally"; secret: boolean; rows: { target: string; voters: string[] }[] }
  | { kind: "narration" | "scene" | "fact" | "secret" | "fate" | "note"; text: string };

export interface Answer {
  say: string;
  suspect: string | null;
  report: { target: string; shows: string } | null;
  choices: Record<string, string>;
  claim: string | null;
  ready: boolean;
}

export interface Choice {
  name: string;
  title: string;
  secret: boolean;
  targets: string[];
  chosen: string | null;
  suggested: string | null;
}

export interface Question {
  may_speak: boolean;
  speech_max: number;
  listeners: Listeners;
  must_choose: boolean;
  choices: Choice[];
  suspects: string[];
  results: string[];
  roles: string[];
  may_be_ready: boolean;
  round: string | null;
  kept: Answer | null;
}

export interface Farewell {
  words: string;
  command: string;
}

export type ToPage =
  | { t: "drafts"; drafts: Drafts }
  | { t: "setback"; text: string | null }
  | { t: "news"; board: Board | null; lines: Line[] }
  | { t: "ask"; id: number; question: Question }
  | { t: "refused"; why: string }
  | { t: "taken"; answer: Answer }
  | { t: "resumed" | "over" }
  | { t: "bye"; farewell: Farewell | null };

export type FromPage = { t: "answer"; id: number; to: Listeners; answer: Answer } | { t: "draft"; to: Listeners; text: string } | { t: "stop" };
