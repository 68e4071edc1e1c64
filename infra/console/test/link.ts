// A connection on loopback that a test can cut and mend, always at the same address.
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { pipeline } from "node:stream";

export class Link {
  #port = 0;
  #target = 0;
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer((near) => {
    const far = connect(this.#target, "127.0.0.1").unref();
    this.#sockets.add(near.unref());
    pipeline(near, far, near, () => this.#sockets.delete(near));
  }).unref();

  /** It leads nowhere until it is joined. */
  static async open(): Promise<Link> {
    const link = new Link();
    await link.#listen();
    return link;
  }

  get url(): string {
    return `http://127.0.0.1:${this.#port}`;
  }

  async #listen(): Promise<void> {
    await once(this.#server.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = (this.#server.address() as AddressInfo).port;
  }

  async join(target: string): Promise<void> {
    this.#target = Number(new URL(target).port);
    if (!this.#server.listening) await this.#listen();
  }

  /** Connections are refused from now on. */
  async cut(): Promise<void> {
    const closed = once(this.#server.close(), "close");
    for (const socket of this.#sockets) socket.destroy();
    await closed;
  }
}
