// Written for any browser, so that it can speak when the page's own scripts cannot run.

(function () {
  function fail(text) {
    document.getElementById("trouble").hidden = false;
    document.getElementById("trouble-text").textContent = text;
    document.getElementById("retry").onclick = function () {
      location.reload();
    };
  }

  var main = document.querySelector("script[src$='main.js']");
  var isRecent = window.CSS && CSS.supports("color", "light-dark(red, red)") && AbortSignal.timeout;
  if (!isRecent) {
    document.documentElement.className = "too-old";
    fail("This browser is too old. Use one from mid-2024 or later. 浏览器太旧，请使用 2024 年年中以后的版本。瀏覽器太舊，請使用 2024 年年中以後的版本。");
    document.getElementById("trouble").removeAttribute("data-may-reload");
  } else if (location.protocol === "file:") {
    fail("This page must come from a web server. 本页面需要通过网页服务器打开。本頁面需要透過網頁伺服器開啟。");
  } else {
    main.onerror = function () {
      fail("The page could not load. 页面未能加载。頁面未能載入。");
    };
    // WebKit may run this script before the styles have come.
    addEventListener("load", function () {
      [].forEach.call(document.querySelectorAll("link[rel=stylesheet]"), function (link) {
        var isLoaded = false;
        try {
          isLoaded = link.sheet.cssRules.length > 0;
        } catch (error) {}
        if (!isLoaded) document.documentElement.className = "too-old";
        if (!isLoaded) main.onerror();
      });
    });
    setTimeout(function () {
      if (!document.documentElement.matches(".started")) main.onerror();
    }, 20000);
  }
})();
