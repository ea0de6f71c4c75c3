// For an app that has the Firebase JavaScript SDK. The signed-in user is the owner.
import { doc, type Firestore, type FirestoreError, onSnapshot, type Unsubscribe } from "firebase/firestore";
import { type Functions, type FunctionsError, httpsCallable } from "firebase/functions";
import {
  type CoreMemoryError,
  InvalidInput,
  RateLimited,
  TimedOut,
  Unauthenticated,
  Unavailable,
  UnexpectedReply,
  Unreachable,
} from "./errors.js";
import type { Profile } from "./generated/results.js";
import { refusal } from "./refusals.js";
import { LONGEST_TIMER_MS } from "./sending.js";
import { User, type UserOptions } from "./user.js";

const CALLABLE = "corememory_call";

/** The memory of whoever is signed in, through the callable `corememory_call`. */
export function signedInUser(functions: Functions, options: UserOptions = {}): User {
  const callable = httpsCallable(functions, CALLABLE, { timeout: LONGEST_TIMER_MS });
  return new User(async (operation, args) => {
    try {
      return (await callable({ operation, arguments: args })).data;
    } catch (error) {
      throw refusal((error as FunctionsError).details) ?? fromFirebase(error as FunctionsError);
    }
  }, options);
}

/** The detailed result of `get_profile`, without `host`. */
export type LiveProfile = Omit<Profile, "host">;

export interface WatchOptions {
  space?: string;
  /** The server's `COREMEMORY_ROOT`. The default is `corememory`. */
  root?: string;
  /** Firestore's own error, such as `permission-denied`. No profile follows it. */
  onError?: (error: FirestoreError) => void;
}

/** Calls back with the profile now and at each change, or with null while there is none. */
export function watchProfile(
  db: Firestore,
  uid: string,
  onProfile: (profile: LiveProfile | null) => void,
  { space = "default", root = "corememory", onError }: WatchOptions = {},
): Unsubscribe {
  for (const [name, step] of Object.entries({ user: uid, space, root })) {
    if (typeof step !== "string" || !/^[^/]+$/.test(step)) {
      throw InvalidInput.at(name, "must be text that is not empty and has no `/`");
    }
  }
  const core = doc(db, root, uid, ...(space === "default" ? [] : ["spaces", space]), "system", "core");
  return onSnapshot(core, (found) => onProfile((found.data() as LiveProfile | undefined) ?? null), onError);
}

function fromFirebase(cause: FunctionsError): CoreMemoryError {
  const explain = (Kind: typeof CoreMemoryError, message: string) => new Kind(message, { cause });
  switch (cause.code) {
    case "functions/unauthenticated":
      return explain(Unauthenticated, "Firebase refused the sign-in or the App Check token.");
    case "functions/resource-exhausted":
      return explain(RateLimited, `Firebase has no room for another call of ${CALLABLE}.`);
    case "functions/deadline-exceeded":
      return explain(TimedOut, `${CALLABLE} ran out of time.`);
    case "functions/unavailable":
      return explain(Unavailable, `${CALLABLE} is unavailable.`);
    // The SDK also says this when there is no connection.
    case "functions/internal":
      return explain(Unreachable, `Cannot reach ${CALLABLE}. Is it deployed in this project and region?`);
    default:
      return explain(
        UnexpectedReply,
        `${CALLABLE} gave ${cause.code}. Is it deployed in this project and region?`,
      );
  }
}
