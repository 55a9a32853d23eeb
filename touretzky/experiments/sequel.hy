"The rules of the chunker's sequel: Touretzky and Elvgren (1989)."

(setv WHERE "Sequel: Chunking via Backpropagation"
      R1-R2 "R1: D -> B / _ E \n R2: A -> C / _ B"
      R1-R2-R3 (+ R1-R2 "\n R3: B -> F / C _ E")
      ;; Without the near misses of ADE, β seldom learns which of them R3 applies to.
      OTHERS ["de" "bde" "cde" "dde" "ede" "fde"]
      TYPICAL ["ade" #* OTHERS]
      STREAM "seven strings that end in DE to every nine random ones")
