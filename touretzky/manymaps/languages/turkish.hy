(require touretzky.phonology.macros [deflanguage])

(deflanguage turkish
  "Turkish vowel harmony, after Halle and Clements (1983): /ip+lar+ɯn/ is [iplerin].

  Both rules read P's vowel tier, so each vowel that they change passes the harmony on.  The
  inventory makes a front a into e.  The rules, and ɯ as the underlying high vowel, are
  model-made; they spread frontness and rounding only, and leave out disharmonic roots."
  (:tier vowels V)
  (:segment a a [+back])
  (:inventory i y e ø ɯ u a o)
  (backness :p  V -> [-back] / [-back] _ :on vowels)
  (rounding :p  [+high] -> [+round] / [+round] _ :on vowels))
