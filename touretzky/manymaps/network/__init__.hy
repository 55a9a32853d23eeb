"The many-maps machine as a network of threshold units, to be read beside the second paper.

  engine.hy        buffers, maps and rule modules at work.  Start here.
  circuits.hy      link-equal units: the same circuit at every position
  patterns.hy      a rule's environment as such a circuit
  rule_modules.hy  the rules of one type, with their requests as outputs
  changes.hy       requests as changes to feature bits, and the slot for an insertion
  syllables.hy     the sequel's onset, nucleus and coda bits
  wiring.hy        all of these for one language

No code here selects by a computed index: a signal moves only through a weight or a gate."
