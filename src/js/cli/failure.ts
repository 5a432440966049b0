/** The command could not do what it was asked. The message is printed without a stack. */
export class Failure extends Error {}

/** The command was asked wrongly. */
export class UsageError extends Failure {}

/** The reader of our output has left, as `head` does. That is no failure. */
export class ClosedPipe extends Error {}
