// The page is waiting for work in the background. It comes again, unless the user is busy on it.

let isBusy = false;
for (const name of ["input", "submit"]) document.addEventListener(name, () => (isBusy = true));

const timer = setInterval(() => {
  if (isBusy || document.hidden || document.querySelector("input:focus, .marks:hover")) return;
  clearInterval(timer);
  location.reload();
}, 2000);
