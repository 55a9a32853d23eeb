"Load a user's experiment from a Hy file."

(import sys
        collections.abc [Callable Mapping]
        contextvars [ContextVar]
        importlib.machinery [SourceFileLoader]
        pathlib [Path]
        types [ModuleType]
        touretzky.common.errors [fail]
        touretzky.common.files [read-text]
        touretzky.experiments [script-loaders])

;; While a file is loading, `report` appends its argument to this list instead of calling it.
(setv #^ (get ContextVar (| list None)) reported-functions (ContextVar "reported" :default None))

(defn #^ Callable load-findings-function [#^ Path path]
  "Evaluate the file at `path`.  Return the function that it passes to report, or its `findings`."
  (let [#^ list reported []
        token (.set reported-functions reported)]
    (try
      (setv variables ((if script-loaders (get script-loaders -1) load-module) path))
      (finally (.reset reported-functions token)))
    (when (> (len reported) 1)
      (fail f"{path} calls report {(len reported)} times. Return all its findings from one call."))
    (let [function (if reported (get reported 0) (.get variables "findings"))]
      (if (callable function)
          function
          (fail f"{path} is not an experiment: it must have (defn findings [seeds] ...).")))))

(defn #^ (get Mapping #(str object)) load-module [#^ Path path]
  "Evaluate the file at `path` as a module of stock Hy, and return its globals."
  (let [source (read-text path)
        module (ModuleType (hy.mangle f"experiment {path.stem}"))
        loader (SourceFileLoader module.__name__ (str path))]
    (setv module.__file__ (str path)
          (get sys.modules module.__name__) module)  ; so that its classes can be pickled
    (exec (.source-to-code loader (.encode source) (str path)) (vars module))
    (vars module)))
