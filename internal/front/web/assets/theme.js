// A blocking script, not a module, so that the first paint already has the chosen theme.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const current = () => localStorage.getItem("theme") ?? systemTheme();
  const apply = () => {
    document.documentElement.dataset.theme = current();
    document.getElementById("theme")?.setAttribute("aria-pressed", String(current() === "dark"));
  };
  const toggle = () => {
    const next = current() === "dark" ? "light" : "dark";
    // Choosing the system's own theme means following the system again.
    if (next === systemTheme()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", next);
    apply();
  };

  apply();
  system.addEventListener("change", apply);
  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme")?.addEventListener("click", toggle);
    apply();
  });
}
