"The first paper: \"Chunking in a Connectionist Network\".  In the order of its sections:

  paper_rules.hy  R1 and R2
  buffer.hy       symbols shift in, and rules fire until none applies.  Start here.
  network.hy      the forward pass, through link-equal rule modules
  changes.hy      the change code, and the String Editing Network
  backprop.hy     one step of back propagation, and training on the initial rules
  chunking.hy     β's targets, rehearsal, and copying β to α
  composition.hy  the composition of two changes
  practice.hy     training on strings such as ACD, to learn their chunks
  confidence.hy   α and β training each other
  pseudo_rehearsal.hy  an addition to rehearsal, for larger alphabets

(demo '(a c d)) prints each buffer that `run-string` yields.  The network has no rule names and no
stopping criterion: training/ selects its examples and tests for convergence, and analysis/ labels
its edits."
