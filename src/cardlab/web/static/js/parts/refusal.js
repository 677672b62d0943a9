// Why a request was not answered.

/** `fits` is a value of `field` that would be accepted, and `command` is one to run instead. */
export class Refusal extends Error {
  constructor({ error, field = null, fits, command }, status = 0) {
    super(error);
    this.field = field;
    this.fits = fits;
    this.command = command;
    this.status = status;
  }
}
