(require touretzky [deflanguage])

(deflanguage finnish
  (raising :m-p  e -> i / _ #)
  (harmony :m-p  æ -> a / {a aː [+back]} (* {C i iː e eː}) _))
