// Supplies what Streamlit's bundle needs and an older browser lacks, and says so where the app cannot run.
// It must itself run anywhere, so it keeps to ES5.
(function () {
  var root = document.documentElement;
  // The page's notices stand in the app's place until it is drawn, and this attribute picks one.
  function show(notice) { root.setAttribute("data-start", notice); }
  function works(code) {
    try { return new Function("return " + code)(); } catch (error) { return false; }
  }

  // Syntax cannot be supplied: modules, static blocks and look-behind.
  if (!("noModule" in document.createElement("script") && window.WebSocket && works("class { static {} }, /(?<!a)\\p{L}/u"))) {
    return show("too-old");
  }
  show("loading");
  addEventListener("error", function (event) {
    var from = event.filename || event.target.src || "";
    if (!/\/static\/js\/|\/core-js/.test(from) || root.getAttribute("data-start") !== "loading") return;
    show(event.filename ? "too-old" : "not-loaded");
  }, true);

  // If any of these is missing, core-js supplies all that is. ../README.md says how it was built.
  var needed = [
    "Iterator.prototype.toArray", "Iterator.prototype.map", "Iterator.from", "Promise.withResolvers", "Object.hasOwn",
    "Object.groupBy", "[].at", "''.at", "[].findLast", "[].findLastIndex", "[].toSorted", "[].toReversed", "[].with",
    "''.replaceAll", "Set.prototype.union", "structuredClone", "URL.canParse"
  ];
  if (!needed.every(works)) document.write('<script src="' + document.currentScript.getAttribute("data-core-js") + '"><\/script>');

  // core-js has neither of these two.
  if (!AbortSignal.timeout) {
    AbortSignal.timeout = function (delay) {
      var controller = new AbortController();
      setTimeout(function () { controller.abort(new DOMException("signal timed out", "TimeoutError")); }, delay);
      return controller.signal;
    };
  }
  if (!works("RegExp('', 'v')")) {
    // The bundle's patterns mean the same under "u", but for a class that subtracts: [A--B] becomes (?!B)A.
    var set = "(\\\\[pu]\\{\\w+\\}|\\\\.|\\(\\?:[^ ]*\\))", subtraction = RegExp("\\[" + set + "--" + set + "\\]");
    var withoutV = function (given) {
      if (typeof given[1] !== "string" || given[1].indexOf("v") < 0) return given;
      var pattern = given[0] instanceof RegExp ? given[0].source : String(given[0]);
      while (subtraction.test(pattern)) pattern = pattern.replace(subtraction, "(?:(?![$2])$1)");
      return [pattern, given[1].replace("v", "u")];
    };
    window.RegExp = RegExp.prototype.constructor = new Proxy(RegExp, {
      apply: function (make, self, given) { return make.apply(self, withoutV(given)); },
      construct: function (make, given, kind) { return Reflect.construct(make, withoutV(given), kind); }
    });
  }
})();
