/** Shows `control` where the browser lets a page offer its own installation. */
export function offerInstall(control: HTMLElement, onInstalled: () => void): void {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    control.hidden = false;
    control.onclick = () => {
      control.hidden = true;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
  addEventListener("appinstalled", onInstalled);
}
