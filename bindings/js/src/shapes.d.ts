// What layouts.js says of each record's C struct.
export interface Type {
  shape: string;
  size: number;
  /** Of a record, or of a choice. */
  name?: string;
  /** Of an array. */
  length?: number;
  item?: Type;
}

export interface Slot {
  key: string;
  at: number;
  /** The offset of its `has_` flag. */
  flag?: number;
  optional?: boolean;
  required?: boolean;
  /** Its default, if zeroed memory would mean something else. */
  preset?: unknown;
  type: Type;
}

export interface Layout {
  name: string;
  kind: number;
  group: string;
  word: string;
  size: number;
  isOrder?: boolean;
  slots: Slot[];
}
