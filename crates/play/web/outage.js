/** A request that got no answer. Unlike a refusal, it says nothing against the board or the moves that it held. */
export class Outage extends Error {}
