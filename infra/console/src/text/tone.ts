/** How something should strike the reader. Each is also a CSS class. */
export type Tone = "good" | "warn" | "bad" | "active" | "plain";
