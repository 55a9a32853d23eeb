"The sequel's second chunker: section 3 of Touretzky and Elvgren, \"Rule Representations in a
Connectionist Chunker\".  Read these two beside it:

  network.hy       Figure 2: rule units, and their competition to fire
  learning.hy      recruitment, competitive learning, chunk formation and decay.  Start here.

The others are this project's:

  teaching.hy      the teacher, which selects the examples of the initial rules
  verification.hy  the check that no chunk changes a result
  chunking.hy      the loops of hear and chunk
  architecture.hy  the interface to the public functions
  display.hy       a unit's weights as a pattern, and the printed network

The input buffer, the change code and composition are those of the first paper, in ../model/."
