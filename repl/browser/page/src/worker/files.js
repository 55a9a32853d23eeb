// Mirrors the user's files in Python's home directory, which is also its working directory.
// A change is [relative path, bytes], with no bytes for a deletion.

export class FileMirror {
  #stamps = new Map(); // the modification time and size of each file, as last seen
  #fileSystem;
  #root;

  constructor(fileSystem) {
    [this.#fileSystem, this.#root] = [fileSystem, fileSystem.cwd()];
  }

  applyChanges(changes) {
    for (const [path, bytes] of changes) {
      const absolutePath = `${this.#root}/${path}`;
      if (this.#fileSystem.analyzePath(absolutePath).exists) this.#fileSystem.unlink(absolutePath);
      if (!bytes) continue;
      this.#fileSystem.mkdirTree(absolutePath.slice(0, absolutePath.lastIndexOf("/")));
      this.#fileSystem.writeFile(absolutePath, bytes);
      // The clock has milliseconds, so an immediate rewrite of the same size could go unseen.
      this.#fileSystem.utime(absolutePath, Date.now() - 1, Date.now() - 1);
    }
    this.#stamps = new Map(this.#scanDirectory(""));
  }

  /** Return what Python has changed since `applyChanges`. */
  collectChanges() {
    const stamps = new Map(this.#scanDirectory(""));
    const readBytes = (path) => this.#fileSystem.readFile(`${this.#root}/${path}`);
    return [...new Set([...this.#stamps.keys(), ...stamps.keys()])]
      .filter((path) => this.#stamps.get(path) !== stamps.get(path))
      .map((path) => [path, stamps.has(path) ? readBytes(path) : undefined]);
  }

  /** Yield the path and stamp of each file under `prefix`, which is empty or ends in a slash. */
  *#scanDirectory(prefix) {
    for (const name of this.#fileSystem.readdir(`${this.#root}/${prefix}`)) {
      if (name === "." || name === "..") continue;
      const { mode, mtime, size } = this.#fileSystem.lstat(`${this.#root}/${prefix}${name}`);
      if (this.#fileSystem.isDir(mode)) yield* this.#scanDirectory(`${prefix}${name}/`);
      else if (this.#fileSystem.isFile(mode)) yield [prefix + name, `${Number(mtime)} ${size}`];
    }
  }
}
