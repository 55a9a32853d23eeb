"The two rules of the paper.  The network is trained on examples of them, and never reads them."

(import touretzky.chunker.rules.rule-reader [read-rules])

(setv paper-rules (read-rules '[(R1 C --> E / _ D)
                                (R2 A --> B / _ E)]
                              :name "paper-rules"))
